use rayon::prelude::*;
use crate::{search::*, game::*, deal::*, position::*};
use super::evolve::Evolution;
fn env<T: std::str::FromStr>(n:&str,d:T)->T{ std::env::var(n).ok().and_then(|v|v.parse().ok()).unwrap_or(d)}
fn report(game:&Game, st:&[Stage], n:u128, budget:u64, base:u128){
  let t=std::time::Instant::now(); let mut s=Searcher::default(); let mut p=vec![]; let mut won=0; let mut len=0;
  for seed in 0..n { let l=Dealer::Pcg.deal(game,base+seed).unwrap(); let a=s.search(game,&l,st,budget); if let Some(m)=a.moves{ crate::replay::replay(game,&l,&m).unwrap(); won+=1; len+=m.len();} p.push(a.positions);}
  let e=t.elapsed().as_secs_f64(); p.sort(); let sum:u64=p.iter().sum(); let k=p.len();
  print!("cost {:.2} ",(sum as f64+50.0*(n as f64-won as f64))/n as f64);println!("won {won}/{n} med {} p90 {} p99 {} mean {:.1} len {} us/deal {:.2} ns/pos {:.0}",p[k/2],p[k*9/10],p[k*99/100],sum as f64/n as f64,len/won.max(1),e*1e6/n as f64,e*1e9/sum as f64);
}
pub fn main(){
  let a:Vec<String>=std::env::args().collect();
  let game=Game::named(&env("GAME","freecell".to_string())).unwrap(); let game=game.with_cells(env("CELLS",game.cells)).unwrap();
  let st=Strategy::from_json(&std::fs::read_to_string(&a[2]).unwrap()).unwrap();
  if a[1]=="run" { report(&game,&st.stages,env("N",10000),env("B",120000),5_000_000_000); return; }

  if a[1]=="prove" { let t=std::time::Instant::now(); let mut s=Searcher::default(); let (mut w,mut pw,mut u,mut o,mut bp,mut pp,mut ml)=(0,0,0,0,0,0,0); let mut tp=0.0;
    for seed in 0..env("N",1000u128){ let l=Dealer::Pcg.deal(&game,5_000_000_000+seed).unwrap(); let a=s.search(&game,&l,&st.stages,env("B",120000)); bp+=a.positions; if a.moves.is_some(){w+=1;continue}
      let t=std::time::Instant::now(); let (f,n)=crate::prove::prove(&game,&l,env("PB",50_000_000),&Default::default()).unwrap(); pp+=n; tp+=t.elapsed().as_secs_f64();
      match f { crate::prove::Finding::Win(m)=>{crate::replay::replay(&game,&l,&m).unwrap(); ml=ml.max(m.len()); pw+=1}, crate::prove::Finding::NoPositionsLeft=>u+=1, _=>o+=1 } }
    println!("won {w} +{pw} (maxlen {ml}) unw {u} over {o} beam {bp} prove {pp} {tp:.3}s total {:?}",t.elapsed()); return }
  if a[1]=="len" { let t=std::time::Instant::now(); let mut s=Searcher::default(); let mut st=st.stages.clone(); st[0].beam=env("W",500); let (mut n,mut len,mut p)=(0,0,0);
    for seed in 0..100 { let l=Dealer::Pcg.deal(&game,5_000_000_000+seed).unwrap(); let a=s.search(&game,&l,&st,1000000); p+=a.positions; if let Some(m)=a.moves { n+=1; len+=crate::solution::Solution::check(&game,&l,m).unwrap().with_runs(&game,&l).len(); } }
    println!("{n} len {} pos {} {:?}",len as f64/n as f64,p/100,t.elapsed()); return }
  let mut t=super::tune::Tuning::new(game,st); t.steps=env("G",150); t.short=a[1]=="short";
  std::fs::write(&a[3],t.run(||()).unwrap().to_json()).unwrap();
}
