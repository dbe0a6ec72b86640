package solver
import ("testing";"math/rand/v2";"fmt";"os";"strings";"strconv";"syscall";"math";"github.com/minesweeper/minesweeper/engine")
func cpu() float64{var u syscall.Rusage;syscall.Getrusage(0,&u);return float64(u.Utime.Nano()+u.Stime.Nano())/1e9}
var knobs=map[string]any{"margin":&candidateMargin,"second":&secondBestShare,"prog":&progressBonus,"coin":&coinFlipBonus,"int":&interiorTries,"end":&endgameLayouts,"chain":&useChains,"dead":&deadNext,"most":&mostCandidates,"eb":&endgameBudget}
func set(cfg string)(undo func()){
 var us []func()
 for _,kv:=range strings.Split(cfg,","){k,v,ok:=strings.Cut(kv,"=");if !ok{continue};f,_:=strconv.ParseFloat(v,64)
  switch p:=knobs[k].(type){case *int:o:=*p;*p=int(f);us=append(us,func(){*p=o});case *float64:o:=*p;*p=f;us=append(us,func(){*p=o});default:panic(k)}}
 return func(){for _,u:=range us{u()}}
}
func TestTune(t *testing.T){
 if os.Getenv("N")==""{t.Skip()}
 n,_:=strconv.Atoi(os.Getenv("N"));seed,_:=strconv.Atoi(os.Getenv("SEED"))
 var base []bool
 for _,cfg:=range strings.Fields(os.Getenv("CFG")){
  undo:=set(cfg);t0:=cpu();res:=make([]bool,n);w,up,down:=0,0,0
  for i:=range n{
   d:=dealer{counter:newCounter(0),random:rand.New(rand.NewPCG(uint64(seed),uint64(i))),spec:engine.Expert.Spec(),first:spotOf(engine.Cell{Column:3,Row:3})}
   d.scatter();ok:=d.clears()
   for !ok{ d.budget=fullBudget;s:=chooseGuess(&d.known,d.counter);if d.mines.has(s){break};d.known.decide(s,safe);ok=d.playOn()}
   d.release();res[i]=ok;if ok{w++}
   if base!=nil&&base[i]!=ok{if ok{up++}else{down++}}
  }
  if base==nil{base=res}
  fmt.Printf("%-30s %.2f%% diff %+.2f±%.2f %.2fms\n",cfg,100*float64(w)/float64(n),100*float64(up-down)/float64(n),100*math.Sqrt(float64(up+down))/float64(n),1000*(cpu()-t0)/float64(n));undo()
 }
}
